//! Every tunable constant of the search. Margins are scores, and reductions are in 1,024ths of a ply.

macro_rules! params {
    ($($name:ident = $value:literal;)+) => {
        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                $value
            }
        )+
    };
}

params! {
    window_start = 12;
    window_growth_percent = 45;

    razor_base = 200;
    razor_step = 120;
    reverse_futility_depth = 10;
    reverse_futility_step = 48;
    reverse_futility_improving = 42;
    null_margin_base = 70;
    null_margin_step = 7;
    null_reduction = 4400;
    null_reduction_step = 300;
    null_surplus_per_ply = 130;
    probcut_margin = 150;
    hindsight_margin = 60;

    late_move_base = 4;
    futility_depth = 8;
    futility_base = 70;
    futility_step = 60;
    capture_futility_base = 130;
    capture_futility_step = 130;
    history_pruning_step = 2600;
    quiet_exchange_step = 24;
    capture_exchange_step = 110;
    quiescence_futility = 100;
    quiescence_exchange = 30;

    singular_depth = 6;
    singular_margin_16ths = 14;
    double_extension_margin = 12;
    triple_extension_margin = 70;

    reduction_base = 900;
    reduction_log = 400;
    reduction_capture = 900;
    reduction_cut_node = 1500;
    reduction_pv = 900;
    reduction_was_pv = 600;
    reduction_not_improving = 600;
    reduction_check = 900;
    reduction_table_capture = 700;
    reduction_many_cutoffs = 700;
    reduction_history_128ths = 18;
    reduction_correction = 6;
    deeper_margin = 35;
    shallower_margin = 6;

    bonus_step = 150;
    bonus_base = 70;
    bonus_largest = 1400;
    malus_step = 170;
    malus_base = 60;
    malus_largest = 1200;
    order_killer = 6000;
    order_check = 5000;
    order_victim = 14;
    correction_weight = 40;

    time_horizon = 22;
    time_increment_percent = 75;
    time_hard_factor = 5;
    time_effort_base_percent = 220;
    time_effort_slope_percent = 160;
    time_unstable_percent = 130;
    time_stable_step_percent = 6;
    time_drop_score = 100;
}
