# Each station's weeks, without the readings that cannot be true. Run clean first.
tarn: 1
nodes:
  readings:
    type: read-table
    table: weather.readings

  # A sensor that has lost its signal reports -99.9. Other rows take the main output.
  checked:
    type: route
    from: readings
    routes:
      impossible: celsius NOT BETWEEN -60 AND 60

  weeks:
    type: sql
    from: checked
    query: |
      SELECT station,
             CAST(date_trunc('week', measured_at) AS DATE) AS week,
             min(celsius) AS coldest,
             max(celsius) AS warmest,
             sum(rain_mm) AS rain_mm
      FROM checked
      GROUP BY ALL

  weekly:
    type: write-table
    from: weeks
    table: weather.weekly
    mode: overwrite

  some:
    type: sample
    from: checked.impossible
    rows: 5

  to_look_into:
    type: write-file
    from: some
    path: out/to-look-into.jsonl
layout:
  readings: [40, 40]
  checked: [40, 216]
  weeks: [344, 152]
  weekly: [592, 152]
  some: [344, 280]
  to_look_into: [592, 280]
