for a in (7, -7, 7L, -7.5):
    for b in (2, -2, 2.0):
        print a / b, a // b, a % b, divmod(a, b), a * b, a - b
print 2147483647 + 1, -2147483648 - 1, 65536 * 65536, 2 ** 100, -2 ** 2, 2 ** -1, (-1) ** 10 ** 20
print 1 << 40, -9 >> 1, 5 >> 99, ~5, 6 & 3, 6 | 3, 6 ^ 3, -(2 ** 70) >> 68, (2 ** 70 - 1) & -256
print True + True, True & False, True | 2, -True, 0x1f, 017, 1e3, .5, 10L, repr(10L)
print 1.0 / 3, 1e16, 1e-5, 1234567890.125, 0.1 + 0.2, -0.0, 1e100
print int(-2.7), int(' 12 '), int('-ff', 16), int('0x10', 0), long('9' * 20), float('1.5e2'), int(1e20)
print round(2.5), round(-2.5), round(1234.567, 1), round(1250, -2), abs(-3), abs(-2.5), abs(-2L ** 70)
print pow(3, 4), pow(3, 1000, 7), hex(255), hex(-1), hex(1L), oct(8), oct(0), chr(65), ord('a')
print 1 == 1.0 == 1L == True, 2 ** 53 + 1 > float(2 ** 53), 1 < 2 < 2, 3 > 2 != 5, 1 <> 2
print None < -1 < 0.5 < [] < '' < (), cmp(1, 2), cmp('b', 'a'), cmp([1], [1]), max(None, -5)
print 0 or 'x', 1 and [], not 0.0, bool('0'), bool(()), sum([1, 2.5]), min(3, 1, 2), max('abc')
for bad in ('1 / 0', '1.0 % 0', 'int("1.5")', '1 << -1', '1.5 & 1', '1 + None', '-"a"', '10.0 ** 400'):
    try:
        print eval(bad)
    except Exception, error:
        print bad, error.__class__.__name__
