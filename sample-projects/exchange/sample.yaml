tarn: 1
title: Joining streams in time
description: Price each order at the exchange rate of its moment, and pair it with its payment or find that none came.
pipeline: priced
