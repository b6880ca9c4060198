"""A class: its roster, each student's version, their answers, the review and the gradebook."""
