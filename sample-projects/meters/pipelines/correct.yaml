tarn: 1
nodes:
  corrections:
    type: read-file
    path: data/corrections.csv

  # After collect, this leaves each day with a delete file and a second, tiny data file.
  replace:
    type: write-table
    from: corrections
    table: grid.readings
    mode: upsert
    key: [meter, measured_at]
    partition-by:
      - day(measured_at)

  # Each day is one file again, and the rows are the same. The preview shows the plan.
  merge_files:
    type: compact
    from: replace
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
  corrections: [40, 40]
  replace: [280, 40]
  merge_files: [520, 40]
  merge_manifests: [280, 176]
  forget: [520, 176]
