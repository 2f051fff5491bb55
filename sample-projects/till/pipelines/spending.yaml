# The second consumer keeps each customer's total, and writes every new total to another topic.
# Compaction leaves only the latest of each customer there. This deletes two of them:
#   tarn topic produce topics.spending data/leavers.jsonl
tarn: 1
checkpoint: 1s
nodes:
  orders:
    type: read-topic
    topic: topics.orders
  totals:
    type: aggregate
    from: orders
    by: [customer_id]
    compute:
      spent: sum(amount)
  log:
    type: write-topic
    from: totals
    topic: topics.spending
    partitions: 2
  latest:
    type: compact-topic
    from: log
    every: 1m
layout:
  orders: [40, 80]
  totals: [320, 80]
  log: [600, 80]
  latest: [880, 80]
