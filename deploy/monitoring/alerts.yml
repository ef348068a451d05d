groups:
  - name: npupool
    rules:
      - alert: NpupoolDown
        expr: up{job="npupool"} == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: npud does not answer.

      - alert: NpupoolNoWorker
        expr: npupool_jobs{state="queued"} > 0 and on (instance, backend) npupool_workers == 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Jobs wait for a backend that no worker offers. See `npuctl admin workers`.

      - alert: NpupoolLongWait
        expr: npupool_queue_longest_wait_seconds > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A job has waited for over 15 minutes. Its `waiting` says why.

      - alert: NpupoolSickChip
        expr: npupool_chips{health="sick"} > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A chip is set aside. `npuctl admin workers` names it and gives the reason.

      - alert: NpupoolSystemErrors
        expr: increase(npupool_jobs_finished_total{verdict="system_error"}[15m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: Jobs end through faults of the pool. Search the logs for their ids.

      - alert: NpupoolServerErrors
        expr: increase(npupool_http_responses_total{status="5xx"}[15m]) >= 10
        labels: {severity: warning}
        annotations:
          summary: npud fails requests. Its log gives the causes.

      - alert: NpupoolDiskNearlyFull
        expr: npupool_upload_room_bytes < 2^30
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Under 1 GiB is left before uploads are refused.
