tarn: 1
nodes:
  orders:
    type: replay
    path: data/orders.jsonl
    event-time: ts

  # Order 2 is paid after more than five minutes. The payment of order 4 comes behind the
  # watermark, and is kept in a table of its own.
  payments:
    type: replay
    path: data/payments.jsonl
    event-time: ts

  paid:
    type: join
    from: [orders, payments]
    kind: left
    within: 5m
    match: orders.id = payments.order_id
    columns:
      id: orders.id
      ordered: orders.ts
      paid: payments.ts
      method: coalesce(payments.method, 'not paid in time')

  # _at shows when each result was known.
  noted:
    type: changelog
    from: paid

  store:
    type: write-table
    from: noted
    table: shop.paid
layout:
  orders: [40, 40]
  payments: [40, 180]
  paid: [300, 110]
  noted: [580, 110]
  store: [820, 110]
