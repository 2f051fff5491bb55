tarn: 1
title: A summary that stays current
description: Join harvests with a register of plots that change hands, and keep each gardener's total.
pipeline: totals
