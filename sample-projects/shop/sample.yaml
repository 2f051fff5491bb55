tarn: 1
title: Shop sales
description: Filter orders, join them to customers and total them into partitioned tables.
pipeline: sales
