tarn: 1
title: Compacting meter readings
description: Collect readings, then correct some and compact the small files and deletes that this leaves.
pipeline: collect
