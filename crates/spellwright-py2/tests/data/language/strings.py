s = 'Fall from Heaven'
print s[0], s[-1], s[5:9], s[::-1], s[-99:3], s[3:1], s[1::5], len(s), 'from' in s, 'ab' * 2, 2 * 'c'
print s.upper(), s.lower(), s.swapcase(), s.title(), s.capitalize(), s.istitle(), s.islower()
print s.find('l'), s.rfind('l'), s.find('l', 4), s.index('H'), s.count('l'), s.count(''), s.find('', 99)
print s.startswith('Fa'), s.endswith('m', 0, 9), s.replace('l', 'LL', 1), 'ab'.replace('', '-')
print ' a  b c '.split(), ' a  b c '.split(None, 1), ' a  b c '.rsplit(None, 1), 'a,,b'.split(',')
print 'a,b,c'.rsplit(',', 1), ''.split(), ''.split(','), 'a\r\nb\n\nc'.splitlines(), 'a\nb'.splitlines(1)
print [' a '.strip(), 'xxaxx'.lstrip('x'), 'a \n'.rstrip(), 'a'.center(4), 'ab'.center(5, '*')]
print ['a'.ljust(3), 'a'.rjust(3), '-5'.zfill(4), 'a\tb'.expandtabs(4)], '-'.join('abc'), str.upper('a')
print '12'.isdigit(), ''.isdigit(), 'a1'.isalnum(), 'a1'.isalpha(), ' '.isspace(), 'A1'.isupper()
print ["it's", 'a"b\'', '\x00\t\xe9\\', u'\xe9\u20ac', r'\n', ur'\u0041\n', '\101\q', 'a' u'b']
print """two
lines""", 'joined \
line', `1, 'a'`, repr('a' + u'b'), 'a' == u'a', isinstance(u'', basestring), isinstance(u'', str)
print repr(u'\xe9'.encode('utf-8')), repr('\xc3\xa9'.decode('utf8')), repr(unicode('\xe9', 'latin_1'))
print repr(u'\xe9a'.encode('ascii', 'replace')), repr(unicode(5)), repr(str(u'a')), len(u'\xe9a'[1:])
print '%d|%5d|%-5d|%05d|%+d|% d|%.3d|%x|%#X|%o|%i' % (1, 2, 3, -4, 5, 6, 7, 255, 255, 8, 9.9)
print '%f|%.2f|%8.1f|%e|%g|%g|%G|%.0f' % (1, 2.345, -3.25, 12345.678, 100000, 1e6, 1e-9, 2.5)
print '%s|%5s|%-5s|%.2s|%r|%c|%c|%%|%*d' % (None, 'a', 'b', 'xyz', 'q', 65, 'z', 4, 1)
print '%(a)s %(b)03d' % {'a': [1], 'b': 2}, '%s' % [1, 2], '%s' % ((1, 2),), repr('%s' % u'a')
for bad in ('"%d" % "a"', '"%s %s" % 1', '"" % 1', '"%y" % 1', '"a" + 1', 's[99]', 'str(u"\\xe9")',
            '",".join([1])', 's.index("?")', 's.split("")', 's.missing'):
    try:
        print eval(bad)
    except Exception, error:
        print bad, error.__class__.__name__
print 'no newline',
print 'after a line end\n',
print 'next'
