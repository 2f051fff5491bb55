tarn: 1
nodes:
  orders:
    type: replay
    path: data/orders.jsonl
    event-time: ts

  # The euro's rate of 10:03 arrives after that of 10:06, and after order 3, which waits for it.
  rates:
    type: replay
    path: data/rates.jsonl
    event-time: ts

  # There is no rate for francs, so order 4 has no price.
  priced:
    type: join
    from: [orders, rates]
    kind: left
    as-of: true
    match: orders.currency = rates.currency
    columns:
      id: orders.id
      ordered: orders.ts
      rate_since: rates.ts
      kroner: orders.amount * rates.kroner

  store:
    type: write-table
    from: priced
    table: shop.priced
layout:
  orders: [40, 40]
  rates: [40, 180]
  priced: [300, 110]
  store: [580, 110]
