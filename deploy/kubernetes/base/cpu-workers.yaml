# A StatefulSet, because a worker is named after its pod, and the pool remembers every name.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cpu-worker
spec:
  serviceName: cpu-worker
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: npu-worker, app.kubernetes.io/component: cpu}
  template:
    metadata:
      labels: {app.kubernetes.io/name: npu-worker, app.kubernetes.io/component: cpu}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Kubernetes allows an unmasked /proc only in a user namespace.
      hostUsers: false
      # After SIGTERM a worker finishes its jobs.
      terminationGracePeriodSeconds: 900
      # This gives the pod a process 1 that reaps what a killed sandbox leaves.
      shareProcessNamespace: true
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
      containers:
        - name: worker
          image: npupool
          command:
            - npu-worker
            - --server=http://npud:8080
            - --token-file=/run/npupool/worker.token
            - --slots=2
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 12Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            # Each job's sandbox makes namespaces and mounts its own /proc.
            procMount: Unmasked
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
          volumeMounts:
            - {name: token, mountPath: /run/npupool, readOnly: true}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: token
          secret: {secretName: worker-token, defaultMode: 0440}
        - name: scratch
          emptyDir: {sizeLimit: 20Gi}
