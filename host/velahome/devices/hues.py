"""The named colours, as in firmware/home/color.c."""

GREY_BELOW = 15  # percent of saturation

# In degrees.
HUES = {
    "red": 0,
    "orange": 32,
    "yellow": 60,
    "green": 120,
    "cyan": 180,
    "blue": 230,
    "purple": 285,
    "pink": 330,
}
