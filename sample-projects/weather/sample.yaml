tarn: 1
title: Messy weather data
description: Clean a hand-made export, set its bad lines aside and merge it with a second source.
pipeline: clean
