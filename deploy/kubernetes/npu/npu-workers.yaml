apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: npu-worker
spec:
  serviceName: npu-worker
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app.kubernetes.io/name: npu-worker, app.kubernetes.io/component: npu}
  template:
    metadata:
      labels: {app.kubernetes.io/name: npu-worker, app.kubernetes.io/component: npu}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 900
      shareProcessNamespace: true
      securityContext:
        fsGroup: 10001
      containers:
        - name: worker
          image: npupool
          command:
            - sh
            - /etc/npupool/enter.sh
            - npu-worker
            - --backend=npu
            - --server=http://npud:8080
            - --token-file=/run/npupool/worker.token
          env:
            - {name: HOME, value: /tmp}
            # The worker joins the group that owns this.
            - {name: DEVICE_NODE, value: /dev/davinci_manager}
            # For npu-smi.
            - name: LD_LIBRARY_PATH
              value: /usr/local/Ascend/driver/lib64/common:/usr/local/Ascend/driver/lib64/driver
          resources:
            requests: {cpu: "2", memory: 8Gi, huawei.com/Ascend910: 1}
            limits: {memory: 32Gi, huawei.com/Ascend910: 1}
          # Not privileged, which would show the pod every chip of its node.
          securityContext:
            runAsUser: 0
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
              add: [SYS_ADMIN, SETUID, SETGID, SETPCAP]
            seccompProfile: {type: Unconfined}
            appArmorProfile: {type: Unconfined}
          volumeMounts:
            - {name: token, mountPath: /run/npupool, readOnly: true}
            - {name: enter, mountPath: /etc/npupool, readOnly: true}
            - {name: scratch, mountPath: /tmp}
            - {name: ascend, mountPath: /usr/local/Ascend, readOnly: true}
            - {name: npu-smi, mountPath: /usr/local/bin/npu-smi, readOnly: true}
      volumes:
        - name: token
          secret: {secretName: worker-token, defaultMode: 0440}
        - name: enter
          configMap: {name: npu-worker}
        - name: scratch
          emptyDir: {sizeLimit: 20Gi}
        # The node's driver and CANN toolkit.
        - name: ascend
          hostPath: {path: /usr/local/Ascend, type: Directory}
        - name: npu-smi
          hostPath: {path: /usr/local/bin/npu-smi, type: File}
