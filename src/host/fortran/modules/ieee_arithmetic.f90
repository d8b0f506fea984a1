! The intrinsic module's functions, so that they are not taken for arrays.
module ieee_arithmetic
  implicit none
  intrinsic :: ieee_class, ieee_copy_sign, ieee_fma, ieee_int, ieee_logb, ieee_real, ieee_rem, ieee_rint, ieee_scalb
  intrinsic :: ieee_is_finite, ieee_is_nan, ieee_is_negative, ieee_is_normal, ieee_signbit, ieee_unordered
  intrinsic :: ieee_next_after, ieee_next_down, ieee_next_up, ieee_max_num, ieee_min_num
  intrinsic :: ieee_selected_real_kind, ieee_support_datatype, ieee_support_inf, ieee_support_nan, ieee_value
  type ieee_class_type
    integer(1) :: which
  end type
  type(ieee_class_type), parameter :: ieee_signaling_nan = ieee_class_type(1), ieee_quiet_nan = ieee_class_type(2)
  type(ieee_class_type), parameter :: ieee_negative_inf = ieee_class_type(3), ieee_positive_inf = ieee_class_type(10)
  type(ieee_class_type), parameter :: ieee_negative_normal = ieee_class_type(4), ieee_positive_normal = ieee_class_type(9)
  type(ieee_class_type), parameter :: ieee_negative_subnormal = ieee_class_type(5), ieee_positive_subnormal = ieee_class_type(8)
  type(ieee_class_type), parameter :: ieee_negative_zero = ieee_class_type(6), ieee_positive_zero = ieee_class_type(7)
end module
