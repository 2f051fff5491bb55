tarn: 1
params:
  meter: 7
nodes:
  readings:
    type: read-table
    table: grid.readings

  too_high:
    type: filter
    from: readings
    where: meter = $meter

  lowered:
    type: derive
    from: too_high
    set:
      wh: wh - 5

  # Each meter that is run adds a delete file to the large file of each day.
  correct:
    type: write-table
    from: lowered
    table: grid.readings
    mode: upsert
    key: [meter, measured_at]

  # From the second meter on, this gathers them. It reads no data file.
  gather:
    type: rewrite-deletes
    from: correct
    min-input-files: 2

  sweep:
    type: remove-orphans
    from: gather
layout:
  readings: [40, 40]
  too_high: [280, 40]
  lowered: [520, 40]
  correct: [40, 176]
  gather: [280, 176]
  sweep: [520, 176]
