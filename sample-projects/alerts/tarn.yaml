tarn: 1
name: Spotting patterns in card payments
time-zone: UTC
