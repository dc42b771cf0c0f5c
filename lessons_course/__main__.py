from lessons_course.cli import main

main()
