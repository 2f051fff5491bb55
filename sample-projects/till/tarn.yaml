tarn: 1
name: Topics at the till
time-zone: UTC
