# The producer. Each run adds a minute of orders; with --follow it keeps going.
# `tarn topic describe topics.orders` shows how far the consumers are behind.
tarn: 1
checkpoint: 1s
nodes:
  till:
    type: generate
    data: orders
    rate: 50
    keys: 200
    skew: 20%
    disorder: 2s
  log:
    type: write-topic
    from: till
    topic: topics.orders
    key: [customer_id]
    partitions: 4
    retention: 7d
  # Rows that retention has removed leave the disk when their snapshots expire.
  tidy:
    type: expire
    from: log
    older-than: 1h
    every: 10m
layout:
  till: [40, 80]
  log: [320, 80]
  tidy: [600, 80]
