apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - npu-workers.yaml
configMapGenerator:
  - name: npu-worker
    files: [enter.sh]
