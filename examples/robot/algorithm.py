import tengen

robot = tengen.make_robot("engine", time=0.5)
