tarn: 1
nodes:
  # One event arrives out of order, and one behind the watermark.
  cards:
    type: replay
    path: data/cards.jsonl
    event-time: ts

  # A thief tries a card on something cheap first.
  tested:
    type: pattern
    from: cards
    by: [card]
    within: 10m
    steps:
      - when: event = 'payment' AND amount < 1
        name: small
      - when: event = 'payment' AND amount > 100 * small.amount
        name: large
    compute:
      alert: format('{:.2f} at the {}, just after {:.2f}', large.amount, large.shop, small.amount)

  # B-42 gets its PIN wrong three times too, but pays in between.
  guessed:
    type: pattern
    from: cards
    by: [card]
    within: 5m
    steps:
      - next: event = 'wrong-pin'
        times: 3
    compute:
      alert: format('three wrong PINs in a row at the {}', shop)

  # Only the watermark can tell that nothing came.
  unsettled:
    type: pattern
    from: cards
    by: [card]
    within: 5m
    steps:
      - when: event = 'payment'
        name: payment
      - not: event = 'settled' AND shop = payment.shop
    compute:
      alert: format('{:.2f} at the {} was not settled', payment.amount, payment.shop)

  alerts:
    type: union
    from: [tested, guessed, unsettled]

  store:
    type: write-table
    from: alerts
    table: bank.alerts
layout:
  cards: [40, 180]
  tested: [300, 40]
  guessed: [300, 180]
  unsettled: [300, 320]
  alerts: [580, 180]
  store: [820, 180]
