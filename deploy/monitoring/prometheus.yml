# The least that Prometheus needs. The alert rules go by the job's name.
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: npupool
    scrape_interval: 15s
    static_configs:
      - targets: ["127.0.0.1:8080"]
