homework: homework.o
