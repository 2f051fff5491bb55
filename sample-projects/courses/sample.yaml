tarn: 1
title: Course results
description: Open nested JSON, then unpivot, rank and pivot the marks.
pipeline: marks
