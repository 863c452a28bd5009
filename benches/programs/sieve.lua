local N, sum, abundant = 1000000, {}, 0
for d = 1, N do sum[d] = 0 end
for d = 1, N do
  for m = 2 * d, N, d do sum[m] = sum[m] + d end
end
for d = 1, N do
  if sum[d] > d then abundant = abundant + 1 end
end
print(abundant)
