# The products that earn most, as a CSV file. Run sales first: it makes the table.
tarn: 1
params:
  count: 5
nodes:
  sales:
    type: read-table
    table: shop.sales

  products:
    type: aggregate
    from: sales
    by: [product]
    compute:
      sold: sum(quantity)
      revenue: sum(amount)

  best_first:
    type: sort
    from: products
    by:
      - revenue DESC

  # Outside SQL, a parameter is written with braces.
  best:
    type: limit
    from: best_first
    rows: ${count}

  report:
    type: write-file
    from: best
    path: out/top-${count}-products.csv
layout:
  sales: [40, 40]
  products: [288, 40]
  best_first: [536, 40]
  best: [288, 216]
  report: [536, 216]
