tarn: 1
title: Topics at the till
description: A producer writes made-up orders to a topic, and two consumers read it, each at its own pace.
pipeline: orders
