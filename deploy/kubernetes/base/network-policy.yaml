# Nothing reaches a worker, and a worker reaches only npud and a name server.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: workers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: npu-worker}
  policyTypes: [Ingress, Egress]
  egress:
    - to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: npud}
      ports:
        - {protocol: TCP, port: 8080}
    - ports:
        - {protocol: UDP, port: 53}
        - {protocol: TCP, port: 53}
