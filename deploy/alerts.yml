# Prometheus alert rules, for `rule_files`. They expect the scrape job to be named `elevens`.
groups:
  - name: elevens
    rules:
      - alert: ElevensDown
        expr: up{job="elevens"} == 0 or elevens_database_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The site does not answer, or cannot read its database.

      - alert: ElevensPagesFail
        expr: sum(increase(elevens_page_seconds_count{status=~"5.."}[10m])) > 10
        labels: { severity: critical }
        annotations:
          summary: Pages are failing. The log says why.

      - alert: ElevensMovesAreSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(elevens_commit_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Storing a move takes over 250 ms.

      - alert: ElevensJobFails
        expr: max by (name) (elevens_job_failing) == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The job “{{ $labels.name }}” is failing. The admin's first page has the error.

      - alert: ElevensBackupIsOld
        expr: time() - max(elevens_last_backup_timestamp_seconds) > 26 * 3600
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: There has been no backup for over a day.

      - alert: ElevensMailFails
        expr: max(elevens_failed_mails) > 2
        labels: { severity: warning }
        annotations:
          summary: Several emails could not be sent in the last day.

      - alert: ElevensIsShortOfDeals
        expr: min by (game) (elevens_spare_deals) < 5
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: New rounds of {{ $labels.game }} may have to wait for a deal.

      - alert: ElevensReviewsWait
        expr: max(elevens_review_queue) > 0
        for: 1d
        labels: { severity: info }
        annotations:
          summary: The review queue has not been empty for a day.
