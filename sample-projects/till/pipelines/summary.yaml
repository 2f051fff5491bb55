# Any table can be followed too. A corrected row of till.revenue is withdrawn and added again.
tarn: 1
checkpoint: 1s
nodes:
  revenue:
    type: read-table
    table: till.revenue
    follow: true
  countries:
    type: aggregate
    from: revenue
    by: [country]
    compute:
      revenue: sum(revenue)
  store:
    type: write-table
    from: countries
    table: till.countries
    mode: upsert
layout:
  revenue: [40, 80]
  countries: [320, 80]
  store: [600, 80]
