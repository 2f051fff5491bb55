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
layout:
  meters: [40, 40]
  hourly: [280, 40]
  load: [520, 40]
