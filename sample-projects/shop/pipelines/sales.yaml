# Paid orders with their customers, and what they add up to. All the data is made up.
#
# Run this, change min_amount and run it again. Each run makes a snapshot of both
# tables, and the earlier ones stay there to look at.
tarn: 1
params:
  min_amount: 10
nodes:
  orders:
    type: read-file
    path: data/orders.csv

  customers:
    type: read-file
    path: data/customers.jsonl

  paid:
    type: filter
    from: orders
    where: status = 'paid' AND amount >= $min_amount

  segments:
    type: derive
    from: customers
    set:
      segment: CASE WHEN year(joined) < 2025 THEN 'regular' ELSE 'new' END

  # In SQL, an input goes by its node's name.
  sales:
    type: join
    from: [paid, segments]
    kind: left
    match: paid.customer_id = segments.id
    columns:
      order_id: paid.order_id
      ordered_at: paid.ordered_at
      day: CAST(paid.ordered_at AS DATE)
      customer: segments.name
      country: segments.country
      segment: segments.segment
      product: paid.product
      quantity: paid.quantity
      amount: paid.amount

  daily:
    type: aggregate
    from: sales
    by: [day, country]
    compute:
      orders: count(*)
      revenue: sum(amount)

  # One set of files a month, so a query on some days skips the other months.
  daily_table:
    type: write-table
    from: daily
    table: shop.daily_revenue
    mode: overwrite
    partition-by:
      - month(day)

  sales_table:
    type: write-table
    from: sales
    table: shop.sales
    mode: overwrite
    partition-by:
      - month(ordered_at)
layout:
  orders: [40, 40]
  customers: [40, 168]
  paid: [264, 40]
  segments: [264, 168]
  sales: [488, 104]
  daily: [488, 320]
  daily_table: [712, 320]
  sales_table: [712, 104]
