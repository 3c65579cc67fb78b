// The Duursma-Lee loop on y^2 = x^3 - x + 1 over F_3[x]/(x^M + x^K + 2), run against a trace.
// An element is two bit planes: {the digits that are 2, the digits that are 1}.
// FAULT names a round in which one digit of f is spoilt.
module duursma_lee_tb;
  parameter M = 97, K = 12, FAULT = -1;
  localparam W = 2 * M;
  localparam [W-1:0] ONE = 1;

  function [W-1:0] neg(input [W-1:0] a);
    neg = {a[M-1:0], a[W-1:M]};
  endfunction

  function [W-1:0] add(input [W-1:0] a, input [W-1:0] b);
    reg [M-1:0] t;
    begin
      t = (a[M-1:0] | b[W-1:M]) ^ (a[W-1:M] | b[M-1:0]);
      add = {(a[M-1:0] | b[M-1:0]) ^ t, (a[W-1:M] | b[W-1:M]) ^ t};
    end
  endfunction

  // One digit of b at a time, highest first, with x^M = 1 - x^K.
  function [W-1:0] mul(input [W-1:0] a, input [W-1:0] b);
    integer i;
    reg [W-1:0] carry;
    begin
      mul = 0;
      for (i = M - 1; i >= 0; i = i - 1) begin
        carry = {{M - 1{1'b0}}, mul[W-1], {M - 1{1'b0}}, mul[M-1]};
        mul = {mul[W-2:M], 1'b0, mul[M-2:0], 1'b0};
        if (carry) mul = add(mul, carry | neg(carry) << K);
        if (b[i]) mul = add(mul, a);
        if (b[M+i]) mul = add(mul, neg(a));
      end
    end
  endfunction

  function [W-1:0] cube(input [W-1:0] a);
    cube = mul(mul(a, a), a);
  endfunction

  reg [W-1:0] px[0:0], py[0:0], x2[0:M-1], y2[0:M-1], expected[0:6*M-1], found[0:6*M-1];
  reg [W-1:0] f[0:5], g[0:9], x1, y1, u, uu, v;
  integer round, j, errors, log;

  initial begin
    $readmemh("input.P.x.hex", px);
    $readmemh("input.P.y.hex", py);
    $readmemh("miller.x2.hex", x2);
    $readmemh("miller.y2.hex", y2);
    $readmemh("miller.f.hex", expected);
    log = $fopen("found.csv");
    $fdisplay(log, "round,x1,y1");
    errors = 0;
    x1 = px[0];
    y1 = py[0];
    for (j = 0; j < 6; j = j + 1) f[j] = j == 0;
    for (round = 0; round < M; round = round + 1) begin
      x1 = cube(x1);
      y1 = cube(y1);
      // The trace has x2 and y2 after their cube roots, and the M-th root is Q again.
      u = add(add(x1, x2[(round+M-1)%M]), ONE);
      v = mul(y1, y2[(round+M-1)%M]);
      uu = mul(u, u);
      // g = f (u^2 + v sigma + u rho + rho^2), where entry 2i + j goes with rho^i sigma^j.
      for (j = 0; j < 10; j = j + 1) g[j] = 0;
      for (j = 0; j < 6; j = j + 1) begin
        g[j] = add(g[j], mul(f[j], uu));
        g[j^1] = add(g[j^1], mul(f[j], j % 2 ? neg(v) : v));
        g[j+2] = add(g[j+2], mul(f[j], u));
        g[j+4] = add(g[j+4], f[j]);
      end
      for (j = 9; j >= 6; j = j - 1) begin  // rho^3 = rho + 1
        g[j-4] = add(g[j-4], g[j]);
        g[j-6] = add(g[j-6], g[j]);
      end
      for (j = 0; j < 6; j = j + 1) begin
        f[j] = neg(g[j]);
        if (round == FAULT && j == 4) f[j] = add(f[j], ONE << 2);
        found[6*round+j] = f[j];
        if (f[j] !== expected[6*round+j]) errors = errors + 1;
      end
      $fdisplay(log, "%0d,%h,%h", round, x1, y1);
    end
    $writememh("found.hex", found);
    $fclose(log);
    $display("%0d errors", errors);
    $finish(0);
  end
endmodule
