tarn: 1
title: Audited deliveries
description: Check each day's orders on a staging branch, and mend a bad delivery before anyone sees it.
pipeline: orders
