apiVersion: v1
kind: Namespace
metadata:
  name: npupool
  labels:
    # The workers' unconfined seccomp profile is outside the baseline standard.
    pod-security.kubernetes.io/enforce: privileged
