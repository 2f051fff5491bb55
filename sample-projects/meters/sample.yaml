tarn: 1
title: Compacting meter readings
description: Corrections leave small files and deletes behind. Compact them, and watch it in the table's history.
pipeline: collect
