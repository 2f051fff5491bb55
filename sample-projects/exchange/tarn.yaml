tarn: 1
name: Joining streams in time
time-zone: UTC
