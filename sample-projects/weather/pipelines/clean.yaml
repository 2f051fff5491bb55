# Two files that agree on nothing become one table. All the data is made up.
tarn: 1
nodes:
  # Two title lines, semicolons, decimal commas, repeated rows and some broken ones.
  valley:
    type: read-file
    path: data/valley.csv
    skip: 2
    delimiter: ;
    decimal: ","
    types:
      Temp (°C): decimal(4,1)
      Rain (mm): decimal(4,1)

  # A line that cannot be read stops the run, unless something takes the rejects.
  bad_lines:
    type: write-file
    from: valley.rejects
    path: out/bad-lines.csv

  renamed:
    type: rename
    from: valley
    columns:
      Station: station
      Time: measured_at
      Temp (°C): celsius
      Rain (mm): rain_mm

  inland:
    type: deduplicate
    from: renamed
    by: [station, measured_at]

  # This file has its numbers in quotes.
  coast:
    type: read-file
    path: data/coast.jsonl

  coastal:
    type: cast
    from: coast
    types:
      measured_at: timestamp
      celsius: decimal(4,1)
      rain_mm: decimal(4,1)

  together:
    type: union
    from: [inland, coastal]
    label: region

  readings:
    type: write-table
    from: together
    table: weather.readings
    mode: overwrite
    partition-by:
      - region
layout:
  valley: [40, 40]
  renamed: [280, 40]
  inland: [504, 40]
  bad_lines: [280, 152]
  coast: [40, 304]
  coastal: [264, 304]
  together: [504, 304]
  readings: [720, 304]
