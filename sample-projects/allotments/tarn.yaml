tarn: 1
name: A summary that stays current
time-zone: UTC
