# shellcheck shell=bash
# Render the series of a results table as SVG; series.sh must be loaded. Each job size must be 1 or 3
# times a power of ten, from 100 bytes to 10 GB. The background is transparent, and the colours suit
# light and dark pages.

PLOT_LEFT=56 PLOT_TOP=44 PLOT_HEIGHT=300 DECADE_WIDTH=70
PLOT_RIGHT=$((PLOT_LEFT + 8 * DECADE_WIDTH)) PLOT_BOTTOM=$((PLOT_TOP + PLOT_HEIGHT))
NEUTRAL_COLOUR='#808791'

data_points='' y_axis_max_gbps='' # set by save_chart

# scale_x JOB_SIZE
# Print the x coordinate on a logarithmic axis, where log10(3) is 0.477.
scale_x() {
    echo $((PLOT_LEFT + (${#1} - 3) * DECADE_WIDTH + (${1:0:1} == 3 ? DECADE_WIDTH * 477 / 1000 : 0)))
}

# scale_y GBPS
scale_y() {
    echo $((PLOT_BOTTOM - $(convert_to_bytes_per_second "$1") * PLOT_HEIGHT /
        (1000000000 * y_axis_max_gbps)))
}

# draw_label X Y ANCHOR TEXT [COLOUR]
draw_label() {
    echo "<text x=\"$1\" y=\"$2\" text-anchor=\"$3\" fill=\"${5:-$NEUTRAL_COLOUR}\">$4</text>"
}

draw_axes() {
    local gbps y tick_label x=$PLOT_LEFT
    for ((gbps = 0; gbps <= y_axis_max_gbps; gbps += 5)); do
        y=$(scale_y "$gbps")
        echo "<path d=\"M$PLOT_LEFT ${y}H$PLOT_RIGHT\" stroke=\"$NEUTRAL_COLOUR\" opacity=\".25\"/>"
        draw_label $((PLOT_LEFT - 8)) $((y + 4)) end "$gbps"
    done
    for tick_label in '100 B' {1,10,100}' KB' {1,10,100}' MB' {1,10}' GB'; do
        echo "<path d=\"M$x ${PLOT_BOTTOM}v5\" stroke=\"$NEUTRAL_COLOUR\"/>"
        draw_label "$x" $((PLOT_BOTTOM + 20)) middle "$tick_label"
        x=$((x + DECADE_WIDTH))
    done
    draw_label $(((PLOT_LEFT + PLOT_RIGHT) / 2)) $((PLOT_BOTTOM + 42)) middle 'size of each job'
    draw_label $((PLOT_LEFT - 30)) $((PLOT_TOP - 22)) start 'GB/s into a pipe'
}

# compute_coordinates SERIES
# Print the "X,Y" of each data point, separated by spaces.
compute_coordinates() {
    local job_size rate
    grep "^$1" <<<"$data_points" | while IFS=$'\t' read -r _ job_size rate; do
        echo "$(scale_x "$job_size"),$(scale_y "$rate")"
    done | paste -s -d ' '
}

# draw_polyline COORDINATES COLOUR DASH_ARRAY
draw_polyline() {
    echo "<polyline points=\"$1\" fill=\"none\" stroke=\"$2\" stroke-width=\"2.5\""
    echo "          stroke-linejoin=\"round\" stroke-dasharray=\"$3\"/>"
}

# draw_baseline_series SERIES LABEL DASH_ARRAY
# The label follows the last data point.
draw_baseline_series() {
    local coordinates
    coordinates=$(compute_coordinates "$1")
    draw_polyline "$coordinates" "$NEUTRAL_COLOUR" "$3"
    draw_label $((PLOT_RIGHT + 8)) $((${coordinates##*,} + 4)) start "$2"
}

# draw_limn_series SERIES COLOUR LEGEND_X
draw_limn_series() {
    draw_polyline "$(compute_coordinates "$1")" "$2" none
    echo "<path d=\"M$3 $((PLOT_TOP - 26))h18\" stroke=\"$2\" stroke-width=\"2.5\"/>"
    draw_label $(($3 + 24)) $((PLOT_TOP - 22)) start "limn, $1" "$2"
}

render_chart() {
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="720" height="400" viewBox="0 0 720 400"'
    echo '     font-family="sans-serif" font-size="13">'
    echo '<title>GB/s against job size, for limn, dd and the two limits of a pipe</title>'
    draw_axes
    draw_baseline_series ceiling ceiling '8 4'
    draw_baseline_series fresh 'fresh pages' '3 3'
    draw_baseline_series dd 'dd bs=128K' '1 4'
    draw_limn_series shelves '#2f81f7' 190
    draw_limn_series 'far periods' '#2da44e' 325
    draw_limn_series 'close periods' '#d4690f' 485
    echo '</svg>'
}

# save_chart TSV_FILE SVG_FILE
# Draw the chart of TSV_FILE into SVG_FILE, unless the table has no rows by job size.
save_chart() {
    local max_rate
    data_points=$(extract_series "$1")
    [[ $data_points ]] || return 0
    max_rate=$(cut -f 3 <<<"$data_points" | sort -n | tail -n 1)
    y_axis_max_gbps=$((${max_rate%.*} / 5 * 5 + 5))
    render_chart >"$2"
    echo "The chart is $2"
}
