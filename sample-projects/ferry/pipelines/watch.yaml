tarn: 1
nodes:
  # Add lines to the file, or another file beside it, and run this again: it takes only what is new.
  scans:
    type: watch-files
    path: data/yesterday*.csv
    event-time: scanned
    delay: 2m

  # With no lateness allowed each window has one pane, which can be appended. The last ones stay
  # open until later scans move the watermark, or the run drains.
  half_hours:
    type: window
    from: scans
    window: hopping
    size: 30m
    slide: 10m
    compute:
      passengers: sum(passengers)
      party: round(avg(passengers), 1)
    allowed-lateness: 0s

  save:
    type: write-table
    from: half_hours
    table: ferry.half_hours
layout:
  scans: [40, 40]
  half_hours: [280, 40]
  save: [520, 40]
