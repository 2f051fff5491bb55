tarn: 1
nodes:
  meters:
    type: read-file
    path: data/meters.csv

  # Four days of made-up readings, one an hour from each meter.
  hourly:
    type: sql
    from: meters
    query: |
      SELECT meter, measured_at, usual_wh * (60 + hour(measured_at) * 3 + meter % 7) // 100 AS wh
      FROM meters, range(TIMESTAMP '2026-03-02', TIMESTAMP '2026-03-06', INTERVAL 1 HOUR) AS hours(measured_at)

  load:
    type: write-table
    from: hourly
    table: grid.readings
    mode: overwrite
    partition-by:
      - day(measured_at)

  corrections:
    type: read-file
    path: data/corrections.csv

  # This leaves each day with a delete file and a second, tiny data file.
  correct:
    type: write-table
    from: corrections
    table: grid.readings
    mode: upsert
    key: [meter, measured_at]

  # Each day is one file again, and the rows are the same. The preview shows the plan.
  merge_files:
    type: compact
    from: correct
    sort-order: zorder(meter, measured_at)
    min-input-files: 2

  merge_manifests:
    type: rewrite-manifests
    from: merge_files

  # The replaced files stay for time travel until their snapshots expire.
  forget:
    type: expire
    from: merge_manifests
    older-than: 7d
    retain-last: 10
layout:
  meters: [40, 40]
  hourly: [280, 40]
  load: [520, 40]
  corrections: [40, 176]
  correct: [280, 176]
  merge_files: [520, 176]
  merge_manifests: [280, 312]
  forget: [520, 312]
