from doline._jobs import *
