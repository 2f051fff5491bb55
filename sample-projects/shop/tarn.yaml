tarn: 1
name: Shop sales
time-zone: UTC
