from itertools import pairwise

rectangles = [list(map(int, input().split())) for _ in range(int(input()))]
xs = sorted({x for left, _, right, _ in rectangles for x in (left, right)})
area = 0
for x, next_x in pairwise(xs):
    top = 0
    for down, up in sorted((down, up) for left, down, right, up in rectangles if left <= x < right):
        area += (next_x - x) * max(0, up - max(down, top))
        top = max(top, up)
print(area)
