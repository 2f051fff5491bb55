# The first consumer: what was paid in each ten seconds, by country.
tarn: 1
checkpoint: 1s
nodes:
  orders:
    type: read-topic
    topic: topics.orders
    event-time: ts
    delay: 2s
  paid:
    type: filter
    from: orders
    where: status = 'paid'
  totals:
    type: window
    from: paid
    window: tumbling
    size: 10s
    by: [country]
    compute:
      orders: count(*)
      revenue: sum(amount)
  store:
    type: write-table
    from: totals
    table: till.revenue
    mode: upsert
layout:
  orders: [40, 80]
  paid: [320, 80]
  totals: [600, 80]
  store: [880, 80]
