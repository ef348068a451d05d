# Everything. Leave out the components that your cluster has no use for.
# See docs/operator/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: npupool
resources:
  - base
components:
  - npu
  - autoscaling
  - autoscaling-npu
images:
  - name: npupool
    newName: registry.example.com/npupool
    newTag: "1"
