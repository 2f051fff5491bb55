tarn: 1
title: Spotting patterns in card payments
description: Find stolen cards, guessed PINs and payments that were never settled, as the events arrive.
pipeline: alerts
