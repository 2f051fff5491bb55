tarn: 1
name: Course results
time-zone: UTC
