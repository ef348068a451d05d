apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - server.yaml
  - cpu-workers.yaml
  - network-policy.yaml
configMapGenerator:
  - name: npud
    files: [npud.conf]
