# Write, audit, publish. All the data is made up.
#
# 1. Run this. Monday's delivery passes with a warning, and both tables are published together.
# 2. Change day to tuesday and run it again. Three rules fail, and main stays as it was.
# 3. Open the report (or run `tarn audit audit_orders_2`) and mend the rows on their branch:
#
#      UPDATE shop.orders.branch_audit_orders_2 SET amount = -amount WHERE amount < 0;
#      UPDATE shop.orders.branch_audit_orders_2 SET status = 'paid' WHERE status = 'payed';
#      DELETE FROM shop.orders.branch_audit_orders_2 WHERE customer_id = 999;
#      CALL publish_staged('audit_orders_2');
#
# 4. Wednesday's file was cut short. Run it, and discard it.
tarn: 1
params:
  day: monday
nodes:
  orders:
    type: read-file
    path: data/orders-${day}.csv

  customers:
    type: read-file
    path: data/customers.csv

  # A write that feeds an audit goes to a branch of its own.
  stage_orders:
    type: write-table
    from: orders
    table: shop.orders

  stage_people:
    type: write-table
    from: customers
    table: shop.customers
    mode: overwrite

  # Rules see the rows that this run wrote. unique sees the whole table.
  check_orders:
    type: audit
    from: stage_orders
    rules:
      - unique: order_id
      - expect: amount >= 0
      - accepted: status
        values: [new, paid, refunded]
      - reference: customer_id
        table: shop.customers
        key: id
      - min-rows: 100
      - expect: amount < 1000
        name: no unusually large order
        severity: warn

  check_people:
    type: audit
    from: stage_people
    rules:
      - pattern: country
        matches: "[A-Z]{2}"
      - row-change: 10%
        direction: down

  live:
    type: publish
    from: [check_orders, check_people]
layout:
  orders: [40, 40]
  customers: [40, 168]
  stage_orders: [264, 40]
  stage_people: [264, 168]
  check_orders: [488, 40]
  check_people: [488, 168]
  live: [712, 104]
