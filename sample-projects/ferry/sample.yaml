tarn: 1
title: Windows at the ferry gates
description: Count passengers by the quarter hour while one gate reports late, and find the rushes.
pipeline: quarters
