allow_stand_ins: false
kernel_rows: null
search_rows: null
