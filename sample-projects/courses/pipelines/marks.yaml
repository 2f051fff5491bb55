# From one nested record a student to one row a mark. All the data is made up.
tarn: 1
nodes:
  students:
    type: read-file
    path: data/students.jsonl

  # A row for each course in a student's list, and a column for each of its fields.
  enrolments:
    type: unnest
    from: students
    column: courses

  # Three columns of marks become three rows.
  marks:
    type: unpivot
    from: enrolments
    columns: [essay, project, exam]
    name: part
    value: mark

  marks_table:
    type: write-table
    from: marks
    table: school.marks
    mode: overwrite
    partition-by:
      - course

  # The other way round: a column for each part.
  averages:
    type: pivot
    from: marks
    by: [course]
    column: part
    values: [essay, project, exam]
    cell: round(avg(mark), 1)

  averages_file:
    type: write-file
    from: averages
    path: out/averages.csv

  # The three best in each course, and any who tie with them.
  best:
    type: rank
    from: enrolments
    by: [course]
    order-by:
      - essay + project + exam DESC
    compute:
      place: rank()
    top: 3

  winners:
    type: select
    from: best
    columns: [course, place, name, country]

  prizes:
    type: write-table
    from: winners
    table: school.prizes
    mode: overwrite
layout:
  students: [40, 40]
  enrolments: [40, 216]
  marks: [264, 120]
  marks_table: [480, 56]
  averages: [480, 184]
  averages_file: [696, 184]
  best: [264, 312]
  winners: [480, 312]
  prizes: [696, 312]
