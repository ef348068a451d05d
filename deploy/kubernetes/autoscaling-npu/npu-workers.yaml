# One worker for each four unfinished jobs.
# docs/operator/kubernetes.md says how the metric gets here.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: npu-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: npu-worker}
  minReplicas: 1
  maxReplicas: 8
  metrics:
    - type: External
      external:
        metric:
          name: npupool_jobs
          selector:
            matchExpressions:
              - {key: backend, operator: In, values: [npu]}
        target: {type: AverageValue, averageValue: "4"}
